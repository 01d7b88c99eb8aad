" Writes the text that each entry of :make jumps to.
silent make!
let s:places = []
for s:number in range(1, len(getqflist()))
  if getqflist()[s:number - 1].valid
    execute 'silent cc' s:number
    call add(s:places, expand('%') . ':' . line('.') . ':' . getline('.')[col('.') - 1 :])
  endif
endfor
call writefile(s:places, 'places')
