c_library_files = files()
