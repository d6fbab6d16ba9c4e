-- Every change to a job, with the counts that the limits rest on, as one atomic step.
-- ARGV: the change's name, the job's id, and its arguments as JSON.

local change, id, given = ARGV[1], ARGV[2], cjson.decode(ARGV[3])
local key, now = 'kinelift:job:' .. id, tonumber(redis.call('TIME')[1])
local job, fields = {}, redis.call('HGETALL', key)
for i = 1, #fields, 2 do job[fields[i]] = fields[i + 1] end

local UNFINISHED = {uploading = true, queued = true, running = true}

local function count(kind, client, step)
  if step ~= 0 and redis.call('HINCRBY', 'kinelift:' .. kind, client, string.format('%d', step)) <= 0 then
    redis.call('HDEL', 'kinelift:' .. kind, client)
  end
end

local function used(kind, client)
  local total = 0
  for _, value in ipairs(redis.call('HVALS', 'kinelift:' .. kind)) do total = total + tonumber(value) end
  return total, tonumber(redis.call('HGET', 'kinelift:' .. kind, client) or 0)
end

-- Give the job a status (nil erases it) and a size. It expires after `life` seconds, if that is given.
local function move(status, bytes, life)
  count('unfinished', job.client, (UNFINISHED[status] and 1 or 0) - (UNFINISHED[job.status] and 1 or 0))
  count('running', job.client, (status == 'running' and 1 or 0) - (job.status == 'running' and 1 or 0))
  count('stored', job.client, bytes - (job.bytes or 0))
  if life then redis.call('ZADD', 'kinelift:expiry', now + life, id) else redis.call('ZREM', 'kinelift:expiry', id) end
  redis.call((status == 'queued' or status == 'running') and 'SADD' or 'SREM', 'kinelift:open', id)
  if status then redis.call('HSET', key, 'status', status, 'bytes', string.format('%d', bytes)) else redis.call('DEL', key) end
end

local changes = {}

-- Make room for an upload, or queue it. Answers with the limit that it breaks, or with the job that stands for it.
function changes.admit()
  local new = given.fields
  local earlier = new.retry and redis.call('GET', new.retry)
  if earlier then return earlier end
  job.client = new.client
  local jobs, own_jobs = used('unfinished', job.client)
  local bytes, own_bytes = used('stored', job.client)
  local more = given.bytes - (job.bytes or 0)
  if not job.status and jobs >= given.most_jobs then return 'queue' end
  if not job.status and own_jobs >= math.ceil(given.most_jobs * given.share) then return 'own queue' end
  if more > 0 and bytes + more > given.most_bytes then return 'storage' end
  if more > 0 and own_bytes + more > given.most_bytes * given.share then return 'own storage' end
  for name, value in pairs(new) do redis.call('HSET', key, name, value) end
  if new.retry then redis.call('SET', new.retry, id) end
  move(given.status, given.bytes, given.life)
  return id
end

-- Answers with the attempt's number, 0 if the job is over, or -1 if a client with nothing running should go first.
function changes.begin()
  if job.status ~= 'queued' and job.status ~= 'running' then return 0 end
  if job.status == 'queued' and redis.call('HEXISTS', 'kinelift:running', job.client) == 1
    and redis.call('HLEN', 'kinelift:unfinished') > redis.call('HLEN', 'kinelift:running') and given.yields then
    return -1
  end
  redis.call('HSET', key, 'progress', 0)
  move('running', tonumber(job.bytes))
  return redis.call('HINCRBY', key, 'attempts', 1)
end

-- Answers 1 until the job is over. An attempt that was given up for dead goes on beside the next, and may end first.
function changes.advance()
  if not UNFINISHED[job.status] then return 0 end
  if tonumber(job.attempts) == given.attempt then redis.call('HSET', key, 'progress', given.progress) end
  redis.call('PUBLISH', 'kinelift:changes', id)
  return 1
end

-- Hand the job back, without counting the attempt.
function changes.release()
  if job.status ~= 'running' or tonumber(job.attempts) ~= given.attempt then return 0 end
  redis.call('HSET', key, 'progress', 0, 'attempts', given.attempt - 1)
  move('queued', tonumber(job.bytes))
  return 1
end

-- Only the first end counts. Answers with the status that the job has afterwards.
function changes.finish()
  if job.status ~= 'queued' and job.status ~= 'running' then return job.status or 'cancelled' end
  move(given.status, given.bytes, given.life)
  for name, value in pairs(given.fields) do redis.call('HSET', key, name, value) end
  redis.call('HINCRBYFLOAT', 'kinelift:metrics', 'jobs:' .. given.status, 1)
  return given.status
end

-- An unfinished job leaves its owner and the word `cancelled` behind, for `life` seconds.
function changes.erase()
  if not job.status then return redis.call('ZREM', 'kinelift:expiry', id) end
  local cancelled = given.life and (job.status == 'queued' or job.status == 'running')
  if job.retry then redis.call('DEL', job.retry) end
  move(nil, 0)
  if cancelled then
    redis.call('HSET', key, 'status', 'cancelled', 'owner', job.owner, 'client', job.client)
    redis.call('ZADD', 'kinelift:expiry', now + given.life, id)
    redis.call('HINCRBYFLOAT', 'kinelift:metrics', 'jobs:cancelled', 1)
  end
  return redis.call('PUBLISH', 'kinelift:changes', id)
end

return changes[change]()
