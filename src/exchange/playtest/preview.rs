//! Serves a playtest's site to the designer's own browser, on the loopback address only.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

/// The server of the latest preview. The next one stops it.
static SERVING: Mutex<Option<Arc<Server>>> = Mutex::new(None);

/// Starts to serve the `files`, by their names, and returns the page's address.
pub fn serve(files: Vec<(String, Vec<u8>)>) -> Result<String> {
    let server = Server::http((Ipv4Addr::LOCALHOST, 0)).map_err(|error| anyhow!("cannot serve the site: {error}"))?;
    let server = Arc::new(server);
    // No other page in the browser can guess this folder, so none can read the level.
    let folder = format!("/{:032x}/", fastrand::u128(..));
    let address = format!("http://{}{folder}index.html", server.server_addr());
    if let Some(last) = SERVING.lock().expect("nothing panics with it").replace(server.clone()) {
        last.unblock();
    }
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let wanted = request.url().split('?').next().and_then(|path| path.strip_prefix(&folder));
            let response = match files.iter().find(|(name, _)| Some(&**name) == wanted) {
                Some((name, bytes)) => Response::from_data(bytes.clone()).with_header(content_type(name)),
                None => Response::from_data([]).with_status_code(404),
            };
            // A tab that has been closed needs no answer.
            let _ = request.respond(response.with_chunked_threshold(usize::MAX));
        }
    });
    Ok(address)
}

fn content_type(name: &str) -> Header {
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        _ => "application/octet-stream",
    };
    Header::from_bytes("Content-Type", kind).expect("the header is ASCII")
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    #[test]
    fn only_the_sites_own_files_are_served_and_only_in_its_folder() {
        let address = super::serve(vec![("index.html".to_owned(), b"swim".to_vec())]).unwrap();
        let (host, path) = address.strip_prefix("http://").unwrap().split_once('/').unwrap();
        assert!(host.starts_with("127.0.0.1:"));
        let get = |path: &str| {
            let mut stream = std::net::TcpStream::connect(host).unwrap();
            write!(stream, "GET /{path} HTTP/1.0\r\n\r\n").unwrap();
            let mut answer = String::new();
            stream.read_to_string(&mut answer).unwrap();
            answer
        };
        let page = get(&format!("{path}?tester=2"));
        assert!(page.contains("text/html") && page.ends_with("swim"), "{page}");
        assert!(
            get("index.html").contains(" 404 ") && get(&path.replace("index.html", "../Cargo.toml")).contains(" 404 ")
        );
    }
}
