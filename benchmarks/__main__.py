"""`python -m benchmarks [dice] [odds] [pictures] [doors] [load]` prints Markdown tables."""

import asyncio
import sys

from benchmarks import dice, doors, load, odds, pictures

PARTS = {"dice": dice, "odds": odds, "pictures": pictures, "doors": doors, "load": load}

for name in sys.argv[1:] or PARTS:
    print(f"\n## {name}", flush=True)
    if running := PARTS[name].main():
        asyncio.run(running)
