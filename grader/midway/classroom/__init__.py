"""From a class's download to marks, feedback pages and gradebooks."""
