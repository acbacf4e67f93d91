//! `check` over HTTPS, through a TLS front with a certificate made for the test.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::run;
use crate::support::{Process, binary, mock};

const FRONT: &str = r#"
import asyncio, ssl, sys

async def pipe(reader, writer):
    while data := await reader.read(65536):
        writer.write(data)
    writer.close()

async def relay(reader, writer):
    from_mock, to_mock = await asyncio.open_connection("127.0.0.1", sys.argv[1])
    await asyncio.gather(pipe(reader, to_mock), pipe(from_mock, writer), return_exceptions=True)

async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain("cert.pem", "key.pem")
    server = await asyncio.start_server(relay, "127.0.0.1", 0, ssl=tls)
    print(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
    await server.serve_forever()

asyncio.run(main())
"#;

#[test]
#[ignore = "needs openssl and python3"]
fn https_works_once_the_certificate_is_trusted() {
    let folder = tempfile::tempdir().unwrap();
    let request = "req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
        -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    let (code, output) = run(Command::new("openssl").args(request.split(' ')).current_dir(&folder));
    assert_eq!(code, 0, "{output}");

    let mock = mock();
    let mut python = Command::new("python3");
    python.args(["-c", FRONT, &mock.address().port().to_string()]).current_dir(&folder);
    let child = python.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut front = Process { child, url: String::new() };
    BufReader::new(front.child.stdout.as_mut().unwrap()).read_line(&mut front.url).unwrap();

    let mut check = binary();
    check.args(["check", front.url.trim(), "--token", "mock-pro"]).current_dir(&folder);
    let (code, output) = run(&mut check);
    assert!(code == 2 && output.contains("--ca-cert"), "{output}");
    let (code, output) = run(check.args(["--ca-cert", "cert.pem"]));
    assert!(code == 0 && output.contains("ok    skills.qa"), "{output}");
}
