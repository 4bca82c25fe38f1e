import weakref


async def test_a_scene_and_its_fight_are_freed_without_the_garbage_collector(table):
    scene = table.scene()
    gone = weakref.ref(scene)
    del scene
    assert gone() is None
