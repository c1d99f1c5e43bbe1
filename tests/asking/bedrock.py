"""Sends the body on standard input to a stand-in for Bedrock through botocore, and prints what botocore made of it."""

import json
import sys

import botocore.config
import botocore.exceptions
import botocore.session
import botocore.validate

address, model = sys.argv[1:]
once = botocore.config.Config(retries={"total_max_attempts": 1})
# It sends a key only over HTTPS, so it is told of that, and the finished request is then sent without.
secure = address.replace("http:", "https:")
client = botocore.session.Session().create_client("bedrock-runtime", "us-east-1", endpoint_url=secure, config=once)
client.meta.events.register(
    "before-send", lambda request, **_: setattr(request, "url", request.url.replace(secure, address))
)
try:
    response = client.converse(modelId=model, **json.load(sys.stdin))
except botocore.exceptions.ClientError as error:
    print(json.dumps({"status": error.response["ResponseMetadata"]["HTTPStatusCode"], **error.response["Error"]}))
else:
    del response["ResponseMetadata"]
    shape = client.meta.service_model.operation_model("Converse").output_shape
    botocore.validate.validate_parameters(response, shape)
    print(json.dumps(response))
