"""What a table can do, one subject to a folder. `core.app.features` lists them."""
