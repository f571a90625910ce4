os8fs = declare_dependency(
  link_with: static_library('os8fs',
    'check.c', 'content.c', 'core.c', 'date.c', 'directory.c', 'directory_copy.c', 'error.c', 'folder.c',
    'hostfile.c', 'image.c', 'layout.c', 'medium.c', 'name.c', 'pack.c', 'papertape.c', 'savefile.c', 'segment.c', 'side.c',
    'spelling.c', 'text.c', 'view.c', 'view_commit.c', 'volume.c',
    include_directories: root, dependencies: glib),
  include_directories: root, dependencies: glib)
