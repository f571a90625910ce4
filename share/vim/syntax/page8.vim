" PAGE8, the PDP-8 assembler
if exists('b:current_syntax')
  finish
endif
syntax case ignore
syntax iskeyword @,48-57,_,:

syntax keyword page8Instruction contained AND ANDI TAD TADI INC INCI ISZ ISZI DCA DCAI JMS JMSI JMP JMPI ANDX
syntax keyword page8Instruction contained TADX INCX DCAX ISZX JMSX JMPX RET SUB NOP IAC BSW RAL RTL RAR RTR CML
syntax keyword page8Instruction contained CMA CIA CLL STL CLA STA CAL HLT OSR SKP SNL SZL SZA SNA SMA SPA LAS
syntax keyword page8Instruction contained MQL MQA SWP CAM LDI ION IOF SRQ GTF RTF CAF RDF RIF RMF CDF CIF CID
syntax keyword page8Instruction contained IOT IOS
syntax keyword page8Directive contained DC DI DSI BYTE TEXT AS PUNCH ORG ALIGN FIELD ISEC DSEC AFIELD LFIELD
syntax keyword page8Directive contained LOAD GAP FREE ROOM ERM EQU SET QUT MSCAN PART RADIX LINK UNLINK ANOP
syntax keyword page8Directive contained AGO AIF END MONR ERROR: NOTE: MACRO MEND MEXIT MSKIP AREAD LIST NOLIST
syntax keyword page8Directive contained LISTC NOLISTC LISTM NOLISTM CREF NOCREF EJECT PAGE FILE TITLE REQUIRE
syntax keyword page8Directive contained LIBRARY MODULE MODULES ENTRY BLOCK ENDBLOCK ASSERT ZERO INDEX DW PACK
syntax keyword page8Directive contained SIXBIT

" A line is a label, an operation, an operand and a comment, told apart by their places.
syntax match page8Label /^[^ \t*\/;]\+/ nextgroup=page8Operation
syntax match page8Comment /^[*\/].*\|;.*/
syntax match page8Indent /^\ze\s\+[^ \t;]/ nextgroup=page8Operation
syntax match page8Operation /\s\+[^ \t;]\+\%( \a\{3}\>\)*/ contained contains=page8Instruction,page8Directive,page8Parameter nextgroup=page8Operand
syntax match page8Operand /\s\+\%("\%([^"\\]\|\\.\)*"\|'.\|, \|<[^>]*>\|[^ \t;]\)\+/ contained contains=page8Number,page8String,page8Parameter
syntax match page8Number /\<\d\+\>\|\<[BODX]'\x*'/ contained
syntax match page8String /"\%([^"\\]\|\\.\)*"\|\w\@<!'./ contained
syntax match page8Parameter /<[^> ]*>/ contained

highlight default link page8Instruction Statement
highlight default link page8Directive PreProc
highlight default link page8Label Function
highlight default link page8Comment Comment
highlight default link page8Number Number
highlight default link page8String String
highlight default link page8Parameter Special
let b:current_syntax = 'page8'
