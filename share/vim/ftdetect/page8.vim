autocmd BufNewFile,BufRead *.pg,*.PG setlocal filetype=page8 tabstop=8 commentstring=;\ %s
