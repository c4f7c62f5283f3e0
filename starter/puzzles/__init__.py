"""The problems to search: graphs, random maps, sliding tiles, grids, and your own."""
