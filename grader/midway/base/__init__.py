"""Small pieces that know nothing about search: errors, files, zips, text and running a command."""
