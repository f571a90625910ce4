os8_sources = files(
  'os8.c',
  'session.c',
)
os8_dependencies = [
  glib,
]
