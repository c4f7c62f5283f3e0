"""One module for each course site, which reads that site's download and gradebook, and writes its uploads."""
