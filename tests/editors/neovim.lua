-- Prints what Neovim shows for the open file, before and after its preferred fix.
local function show(wanted)
  assert(vim.wait(120000, function() return #vim.diagnostic.get(0) == wanted end), 'gave up waiting')
  for _, found in ipairs(vim.diagnostic.get(0)) do
    local line = vim.api.nvim_buf_get_lines(0, found.lnum, found.lnum + 1, true)[1]
    io.write(found.code, ' on "', line:sub(found.col + 1, found.end_col), '"\n')
    vim.api.nvim_win_set_cursor(0, { found.lnum + 1, found.col })
  end
end

vim.ui.select = function(actions, _, choose) choose(actions[1]) end
show(1)
vim.lsp.buf.code_action()
show(0)
io.write(vim.api.nvim_get_current_line(), '\n')
