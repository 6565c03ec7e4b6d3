--- The colours, widths and spacing that a picture shares with the page: src/web/base/style.json.
local dkjson = require "dkjson"
local source = require "carom.web.base.style_json"

return (dkjson.decode(source)) --[[@as table]]
