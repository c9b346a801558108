-- Run by TestNeovim inside Neovim, with the file to fix in the current buffer.
-- luacheck: globals vim

---@param what string
---@param holds fun(): boolean
local function await(what, holds)
  assert(vim.wait(30000, holds, 10), "timed out waiting for " .. what)
end

local function fix()
  local client = vim.lsp.start_client({ name = "gimbal", cmd = { "gimbal", "lsp" }, root_dir = vim.fn.getcwd() })
  vim.lsp.buf_attach_client(0, client)
  await("a finding", function() return #vim.diagnostic.get(0) > 0 end)

  local finding = vim.diagnostic.get(0)[1]
  local marked = vim.api.nvim_get_current_line():sub(finding.col + 1, finding.end_col)
  assert(finding.code == "missing-value" and marked == "math.sin(1)", vim.inspect(finding))

  vim.ui.select = function(actions, _, choose) choose(actions[1]) end
  vim.lsp.buf.code_action()
  await("the finding to go", function() return #vim.diagnostic.get(0) == 0 end)
  vim.cmd("write")
end

local ok, failure = pcall(fix)
if not ok then
  io.stderr:write(failure, "\n")
end
vim.cmd(ok and "quitall!" or "cquit")
