//! Replies, as the official schema and types see them.

use magisterium_mock::TaskState;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Client, spec, v0_3, v1_0};
use crate::support::{Reply, get, request};

/// One reply for each example in the card, a miss and a failure.
fn sends(client: Client<'_>) -> Vec<Reply> {
    let card = get(&client.mock.card_url()).json;
    let mut replies = vec![client.send("document_fetch", "none"), client.send("catholic_qa", " ")];
    for skill in card["skills"].as_array().unwrap() {
        for example in skill["examples"].as_array().unwrap() {
            replies.push(client.send(skill["id"].as_str().unwrap(), example.as_str().unwrap()));
        }
    }
    replies
}

fn gets(client: Client<'_>) -> impl Iterator<Item = Reply> {
    TaskState::VARIANTS
        .iter()
        .map(move |&state| client.get(json!({"id": client.plant(state)["id"]})))
}

fn errors(client: Client<'_>) -> [Reply; 3] {
    let limited = client.send("catholic_qa", "mock:rate-limited");
    [limited, client.send("nope", "x"), client.get(json!({"id": "task_none"}))]
}

/// Parses with the official type, and checks that it kept every member.
#[track_caller]
fn parse<T: DeserializeOwned + Serialize>(json: &Value) -> T {
    let parsed: T = serde_json::from_value(json.clone()).unwrap();
    // The official types write a whole second with no fraction.
    let plain = |json: Value| json.to_string().replace(".000Z", "Z").parse::<Value>().unwrap();
    assert_eq!(plain(json!(parsed)), plain(json.clone()));
    parsed
}

#[test]
fn replies_in_1_0_parse_with_the_official_types() {
    let mock = spec();
    let client = v1_0(&mock);
    for reply in sends(client) {
        assert!(matches!(parse(reply.task()), a2a::SendMessageResponse::Task(_)));
    }
    gets(client).for_each(|reply| _ = parse::<a2a::Task>(reply.task()));
    let page = client.call("ListTasks", json!({"includeArtifacts": true, "pageSize": 20}));
    assert_eq!(parse::<a2a::ListTasksResponse>(page.task()).tasks.len(), 20);
    errors(client).iter().for_each(|reply| _ = parse::<a2a::JsonRpcResponse>(&reply.json));

    for version in ["", "1.0"] {
        let card = request("GET", &mock.card_url(), &[("A2A-Version", version)], "").json;
        let card: a2a::AgentCard = serde_json::from_value(card).unwrap();
        assert!(matches!(card.security_schemes.unwrap()["oauth2"], a2a::SecurityScheme::OAuth2(_)));
        assert_eq!(card.security_requirements.unwrap()[0]["oauth2"].len(), 3);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn replies_in_0_3_validate_against_the_official_schema() {
    let check = |version: &str, definition: &str, json: &Value| {
        let path =
            format!("{}/../shared/schemas/a2a-{version}.schema.json", env!("CARGO_MANIFEST_DIR"));
        let mut schema: Value = std::fs::read_to_string(path).unwrap().parse().unwrap();
        schema["$ref"] = json!(format!("#/definitions/{definition}"));
        jsonschema::validate(&schema, json).unwrap();
        assert!(!jsonschema::is_valid(&schema, &json!({})));
    };
    let mock = spec();
    let client = v0_3(&mock);
    sends(client)
        .iter()
        .for_each(|reply| check("0.3.0", "SendMessageSuccessResponse", &reply.json));
    gets(client).for_each(|reply| check("0.3.0", "GetTaskSuccessResponse", &reply.json));
    errors(client).iter().for_each(|reply| check("0.3.0", "JSONRPCErrorResponse", &reply.json));
    let from_1_0 = v1_0(&mock).ask("document_fetch", "12345");
    check("0.3.0", "Task", client.get(json!({"id": from_1_0["id"]})).task());
    for version in ["0.2.6", "0.3.0"] {
        check(version, "AgentCard", &get(&mock.card_url()).json);
    }
}
