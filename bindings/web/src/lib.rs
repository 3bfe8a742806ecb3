//! The library as the jobs of the web page. Each takes a request and gives a reply, both as JSON, whose shapes
//! `page/work/protocol.ts` states. The rules and the searches are all the library's.

mod bulk;
mod clock;
mod glyph;
mod golem;
mod maze;
mod reply;
mod session;
mod world;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use self::reply::Reply;
use self::session::Session;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

/// A panic reaches JavaScript as a bare trap, so its message is sent ahead.
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// Does the job called `name`. Bad input is a reply like any other; only a request that the page never makes throws.
#[wasm_bindgen]
pub fn answer(name: &str, request: &str) -> Result<String, String> {
    let reply = match name {
        "clock" => run(clock::solve, request),
        "drawLevel" => run(golem::draw, request),
        "playLevel" => run(golem::play, request),
        "hint" => run(golem::hint, request),
        "codewords" => run(glyph::codewords, request),
        "guesses" => run(glyph::guesses, request),
        "drawMaze" => run(maze::draw, request),
        "walk" => run(maze::walk, request),
        "frame" => run(maze::frame, request),
        "world" => run(world::report, request),
        "bulk" => run(bulk::shares, request),
        _ => return Err(format!("there is no job `{name}`")),
    };
    reply.map(|reply| reply.to_string()).map_err(|error| error.to_string())
}

fn run<Request: DeserializeOwned>(job: fn(&Session, Request) -> Reply, request: &str) -> serde_json::Result<Value> {
    let session = Session::new();
    Ok(match job(&session, serde_json::from_str(request)?) {
        Ok(value) => json!({"value": value, "warnings": session.warnings()}),
        Err(fault) => json!({"fault": fault}),
    })
}
