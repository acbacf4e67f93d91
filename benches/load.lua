-- For wrk. Arguments: a body with @ID@ and @INPUT@, a file of inputs, and text that a right reply holds.
local threads, inputs = {}, {}
local before, between, after, expected, head, run
local sent = 0
right = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  before, between, after = args[1]:match("^(.*)@ID@(.*)@INPUT@(.*)$")
  for line in io.lines(args[2]) do
    inputs[#inputs + 1] = line
  end
  expected = args[3]
  run = tostring(os.time()) .. tostring({}):sub(-8)
  head = wrk.format("POST"):sub(1, -3) .. "Content-Length: "
end

function request()
  sent = sent + 1
  local body = before .. run .. sent .. between .. inputs[(sent - 1) % #inputs + 1] .. after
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
