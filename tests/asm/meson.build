foreach name : ['cases', 'corrections', 'host_form', 'language', 'limits', 'original', 'session']
  test(name, python, args: [tap, files('test_' + name + '.py')], suite: 'asm', kwargs: test_options)
endforeach
test('paging', executable('test_paging', 'test_paging.c', dependencies: [toolchain, emu]), suite: 'asm', kwargs: test_options)
