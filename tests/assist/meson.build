foreach name : ['complete', 'highlight', 'intents', 'meaning']
  c_tests += {name: files('test-@0@.c'.format(name), 'typing.c')}
endforeach
