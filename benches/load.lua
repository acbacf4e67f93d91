-- For wrk. Arguments: a body with @ID@ and @INPUT@, a file of inputs, and text that a right reply holds.
local threads = {}
local inputs, before, between, after, expected, head, run
local sent = 0
right = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  before, between, after = args[1]:match("^(.*)@ID@(.*)@INPUT@(.*)$")
  -- Read as needed: with all of them in memory, Lua's collector stalls wrk and adds latency.
  inputs = io.open(args[2])
  expected = args[3]
  run = tostring(os.time()) .. tostring({}):sub(-8)
  head = wrk.format("POST"):sub(1, -3) .. "Content-Length: "
end

function request()
  sent = sent + 1
  local input = inputs:read() or (inputs:seek("set") and inputs:read())
  local body = before .. run .. sent .. between .. input .. after
  return head .. #body .. "\r\n\r\n" .. body
end

function response(_, _, body)
  if body:find(expected, 1, true) then
    right = right + 1
  end
end

function done(summary, latency)
  local errors = summary.errors
  local broken = errors.connect + errors.read + errors.write + errors.timeout
  print(string.format("%d %d %d %d", summary.requests, threads[1]:get("right"), broken, latency:percentile(99)))
end
