benchmark('documents', executable('bench-documents', 'bench-documents.c', dependencies: core_dep), timeout: 600)
