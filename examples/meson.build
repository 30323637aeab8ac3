examples = []
foreach name : ['face', 'inner_product', 'lda', 'mlp', 'sift']
  examples += executable(name + '-example', name + '.c', dependencies: clml_dep)
endforeach
