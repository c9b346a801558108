-- A saved level.
{name = "docks", size = {40, 30}}
