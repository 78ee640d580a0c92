"""Files in and out, on disk and on Cloud Storage. Tables are loaded and saved in `tables.py`."""
