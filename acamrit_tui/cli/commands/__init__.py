"""The commands, a module for each group. `cli.app` lists them."""
