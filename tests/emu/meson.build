foreach name : ['running']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: [emu, glib]),
    suite: 'emu', kwargs: test_options)
endforeach
