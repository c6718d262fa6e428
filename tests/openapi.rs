//! The OpenAPI document is valid, and real answers are as it says.

use crate::support::*;
use boon::{Compiler, Schemas};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[test]
fn the_openapi_document_has_every_route_and_every_type_that_it_mentions() {
    let home = Home::new();
    let document = call(&home.serve(), "GET", "/openapi.json", json!(null)).1;
    let paths: Vec<&str> = document["paths"]
        .as_object()
        .unwrap()
        .keys()
        .map(|path| &path["/api/v1/".len()..])
        .collect();
    assert_eq!(
        paths,
        [
            "cards/{game}/{id}",
            "check",
            "decks",
            "decks/{key}",
            "games",
            "goldfish",
            "odds",
            "search",
            "seats/{token}",
            "seats/{token}/moves",
            "sim",
            "tables"
        ]
    );
    for reference in document
        .to_string()
        .split('"')
        .filter_map(|text| text.strip_prefix('#'))
    {
        assert!(document.pointer(reference).is_some(), "{reference}");
    }
}

#[test]
#[ignore = "needs validate-api"]
fn the_document_passes_the_specifications_own_schema() {
    let home = Home::new();
    home.write(
        "openapi.json",
        call(&home.serve(), "GET", "/openapi.json", json!(null)).1.to_string(),
    );
    let ran = Ran::from(home.program("validate-api").arg("openapi.json").output().unwrap());
    assert_eq!(
        serde_json::from_str::<Value>(&ran.out).unwrap()["valid"],
        true,
        "{ran:?}"
    );
}

/// Why `value` does not match the schema at `pointer` in the document, if it does not.
fn mismatch(document: &Value, pointer: &str, value: &Value) -> Option<String> {
    let mut compiler = Compiler::new();
    compiler.add_resource("urn:muster", document.clone()).unwrap();
    let mut schemas = Schemas::new();
    let address = format!("urn:muster#{}", pointer.replace('{', "%7B").replace('}', "%7D"));
    let schema = compiler.compile(&address, &mut schemas).unwrap();
    schemas.validate(value, schema).err().map(|error| format!("{error:#}"))
}

#[test]
fn every_route_takes_and_answers_what_the_document_declares() {
    let home = Home::new();
    home.import("name,type,armor,assault,Shelf\nTank,unit,?,d6+1,top");
    let server = home.serve();
    let document = call(&server, "GET", "/openapi.json", json!(null)).1;
    let versus = |deck, vs| json!({ "deck": deck, "vs": vs, "games": 2 });
    let table =
        json!({ "seats": [{ "deck": "Red Tide", "player": "person" }, { "deck": "Red Tide", "player": "random" }] });
    let token = call(&server, "POST", "/tables", table.clone()).1["seats"][0]["token"].take();
    let seat = format!("/seats/{}", token.as_str().unwrap());
    let moves = format!("{seat}/moves");
    let requests = [
        ("post", "/tables", "/tables", table),
        ("get", "/seats/{token}", &seat, json!(null)),
        (
            "post",
            "/seats/{token}/moves",
            &moves,
            json!({ "step": 0, "choice": 0 }),
        ),
        ("get", "/games", "/games", json!(null)),
        ("get", "/search", "/search?limit=1000", json!(null)),
        ("get", "/search", "/search?q=tnak", json!(null)),
        ("get", "/search", "/search?q=(", json!(null)),
        ("get", "/cards/{game}/{id}", "/cards/horus-heresy/tank", json!(null)),
        (
            "post",
            "/decks",
            "/decks",
            json!({ "name": "Mine", "list": "5 Tank\n1 Nonesuch" }),
        ),
        ("get", "/decks", "/decks", json!(null)),
        (
            "put",
            "/decks/{key}",
            "/decks/1",
            json!({ "revision": 1, "entries": [{ "name": "Tank", "count": 9 }] }),
        ),
        ("get", "/decks/{key}", "/decks/1@1", json!(null)),
        ("get", "/decks/{key}", "/decks/9", json!(null)),
        ("post", "/check", "/check", json!({ "deck": "Mine" })),
        ("post", "/odds", "/odds", json!({ "deck": "Mine" })),
        ("post", "/odds", "/odds", json!({ "deck": "Iron Line" })),
        ("post", "/sim", "/sim", versus("Iron Line", "Red Tide")),
        ("post", "/sim", "/sim", versus("Long March", "Standing Army")),
        (
            "post",
            "/goldfish",
            "/goldfish",
            json!({ "deck": "Iron Line", "games": 2 }),
        ),
        (
            "post",
            "/goldfish",
            "/goldfish",
            json!({ "deck": "Long March", "games": 2 }),
        ),
        ("delete", "/decks/{key}", "/decks/1", json!(null)),
    ];
    let mut successes = BTreeSet::new();
    for (method, route, path, body) in requests {
        let operation = format!("/paths/{}/{method}", format!("/api/v1{route}").replace('/', "~1"));
        let schema = |part: &str| format!("{operation}/{part}/content/application~1json/schema");
        if !body.is_null() {
            assert_eq!(mismatch(&document, &schema("requestBody"), &body), None, "{path}");
        }
        let (status, answer) = call(&server, &method.to_uppercase(), path, body);
        let response = if status / 100 == 4 {
            "responses/4XX".to_owned()
        } else {
            format!("responses/{status}")
        };
        let description = document.pointer(&format!("{operation}/{response}/description"));
        assert!(description.is_some_and(|text| text != ""), "{path}: {status}");
        if status != 204 {
            assert_eq!(mismatch(&document, &schema(&response), &answer), None, "{path}");
            assert!(
                mismatch(&document, &schema(&response), &json!({})).is_some(),
                "{path} declares nothing"
            );
        }
        if status / 100 == 2 {
            successes.insert(operation);
        }
    }
    let operations = document["paths"]
        .as_object()
        .unwrap()
        .values()
        .map(|path| path.as_object().unwrap().len());
    assert_eq!(successes.len(), operations.sum::<usize>());
}
