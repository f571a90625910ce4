library_files = files(
  'iot.pg',
  'iot_rx.pg',
  'std.pg',
  'std_base.pg',
  'std_console.pg',
  'std_control.pg',
  'std_files.pg',
  'std_long.pg',
  'std_multiply.pg',
  'std_numbers.pg',
  'std_os8.pg',
  'std_strings.pg',
)
