"""Reports into messages and pictures: the only place for escaping, secrecy and length."""
