library_files = files(
  'iot.pg',
)
