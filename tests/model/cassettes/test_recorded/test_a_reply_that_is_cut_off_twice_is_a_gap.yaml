interactions:
- request:
    body: '{"max_tokens":3,"messages":[{"role":"user","content":[{"type":"text","text":"This
      is a geography quiz.","cache_control":{"type":"ephemeral"}},{"type":"text","text":"Which
      city is the capital of France?"}]}],"model":"smollm2","output_config":{"effort":"medium","format":{"type":"json_schema","schema":{"type":"object","title":"Capital","properties":{"city":{"type":"string","title":"City"},"confidence":{"enum":["High","Low"],"title":"Confidence"}},"additionalProperties":false,"required":["city","confidence"]}}},"system":[{"type":"text","text":"Answer
      in JSON, in a word or two."}],"stream":true}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1:8710/v1/messages
  response:
    body:
      string: 'event: message_start

        data: {"type":"message_start","message":{"id":"chatcmpl-zmNEiEvvF7anwVExalbG2icX3fOUZpjt","type":"message","role":"assistant","content":[],"model":"360M.gguf","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":38,"input_tokens":1,"output_tokens":0}}}


        event: content_block_start

        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"{"}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\n   "}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"
        \""}}


        event: content_block_stop

        data: {"type":"content_block_stop","index":0}


        event: message_delta

        data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":3}}


        event: message_stop

        data: {"type":"message_stop"}


        '
    headers:
      content-type:
      - text/event-stream
      date:
      - Mon, 04 Jan 2027 13:27:41 GMT
      server:
      - BaseHTTP/0.6 Python/3.11.7
    http_version: HTTP/1.0
    status:
      code: 200
      message: OK
- request:
    body: '{"max_tokens":6,"messages":[{"role":"user","content":[{"type":"text","text":"This
      is a geography quiz.","cache_control":{"type":"ephemeral"}},{"type":"text","text":"Which
      city is the capital of France?"},{"type":"text","text":"Your first reply to
      this was cut off at the length limit. Give fewer and shorter items."}]}],"model":"smollm2","output_config":{"effort":"medium","format":{"type":"json_schema","schema":{"type":"object","title":"Capital","properties":{"city":{"type":"string","title":"City"},"confidence":{"enum":["High","Low"],"title":"Confidence"}},"additionalProperties":false,"required":["city","confidence"]}}},"system":[{"type":"text","text":"Answer
      in JSON, in a word or two."}],"stream":true}'
    headers:
      content-type:
      - application/json
    method: POST
    uri: http://127.0.0.1:8710/v1/messages
  response:
    body:
      string: 'event: message_start

        data: {"type":"message_start","message":{"id":"chatcmpl-ak11Uwy2gCXAvQZFe4g3dNvxbqT0vcoe","type":"message","role":"assistant","content":[],"model":"360M.gguf","stop_reason":null,"stop_sequence":null,"usage":{"cache_read_input_tokens":33,"input_tokens":26,"output_tokens":0}}}


        event: content_block_start

        data: {"type":"content_block_start","index":0,"content_block":{"type":"text","text":""}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"{"}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\n"}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\""}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"city"}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"\":"}}


        event: content_block_delta

        data: {"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":"
        \""}}


        event: content_block_stop

        data: {"type":"content_block_stop","index":0}


        event: message_delta

        data: {"type":"message_delta","delta":{"stop_reason":"max_tokens","stop_sequence":null},"usage":{"output_tokens":6}}


        event: message_stop

        data: {"type":"message_stop"}


        '
    headers:
      content-type:
      - text/event-stream
      date:
      - Mon, 04 Jan 2027 13:27:41 GMT
      server:
      - BaseHTTP/0.6 Python/3.11.7
    http_version: HTTP/1.0
    status:
      code: 200
      message: OK
version: 1
