//! The samples in the vendor's documentation, which this repository may not copy.

use serde_json::Value;

use super::validate::{fits, validate};

/// Each outermost JSON object in a page.
fn samples(page: &str) -> Vec<Value> {
    let page = page.replace("/* ... */", "");
    let (mut found, mut rest) = (Vec::new(), page.as_str());
    while let Some(start) = rest.find('{') {
        let mut stream = serde_json::Deserializer::from_str(&rest[start..]).into_iter();
        found.extend(stream.next().and_then(Result::ok));
        rest = &rest[start + stream.byte_offset().max(1)..];
    }
    found
}

#[test]
#[ignore = "reads ../shared"]
fn validate_and_the_schemas_accept_the_vendors_samples() {
    let pages = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/vendor-docs"));
    let pages = pages.unwrap().map(|page| std::fs::read_to_string(page.unwrap().path()).unwrap());
    let samples: Vec<_> = pages.flat_map(|page| samples(&page)).collect();
    assert_eq!(samples.len(), 7);
    for sample in samples {
        let report = validate(sample.to_string());
        assert_eq!((report.judged, report.failed), (1, 0), "{report:#?}");
        for (field, schema) in
            [("method", "request"), ("result", "reply"), ("artifactId", "artifact")]
        {
            assert!(sample.get(field).is_none() || fits(schema, &sample), "{sample}");
        }
    }
}
