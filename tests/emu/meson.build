foreach name : ['running']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: [emu, glib]),
    suite: 'emu', kwargs: test_options)
endforeach

operator = executable('operator', 'operator.c', dependencies: emu)
test('engines', executable('test_engines', 'test_engines.c', dependencies: emu), suite: 'emu', kwargs: test_options)
