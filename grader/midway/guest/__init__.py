"""All that runs in the submission's process: loading the file, and the proxy problem that it searches.

It imports nothing else of midway's, so this folder is also all that goes into the WebAssembly sandbox.
"""
