-- profile: love
describe("a timer", function()
  it("starts at zero", function() pending("later") end)
end)
