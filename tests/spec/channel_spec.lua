local channel = require "carom.workers.channel"

describe("the channel from a worker", function()
  it("delivers messages and printed text in order, wherever the bytes are cut", function()
    local nested = { status = "passed", list = { 1, -0.1, math.mininteger, 1 / 0, false }, [7] = {} }
    local sent = { "a\0", nested, { text = "\0\r\n\255" .. channel.encode {} }, "\0\1car\0\1", {}, "end" }
    local pieces = {}
    for i, item in ipairs(sent) do
      pieces[i] = type(item) == "table" and channel.encode(item) or item
    end
    local bytes = table.concat(pieces)
    for size = 1, #bytes do
      local received = {}
      local feed = channel.decoder(function(message)
        received[#received + 1] = message
      end, function(printed)
        local joins = type(received[#received]) == "string"
        table.insert(received, (joins and table.remove(received) or "") .. printed)
      end)
      for at = 1, #bytes, size do
        feed(bytes:sub(at, at + size - 1))
        feed ""
      end
      assert.same(sent, received)
    end
  end)
end)
