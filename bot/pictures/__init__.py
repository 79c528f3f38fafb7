"""Draw PNG pictures. The modules that draw load matplotlib, so go through `drawing`, which imports them when needed."""
