foreach name : ['model', 'folder', 'formats']
  test(name, executable('test_' + name, 'test_' + name + '.c', dependencies: os8fs), suite: 'os8fs', kwargs: test_options)
endforeach
