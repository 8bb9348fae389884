//! The page's files, and the routes under `/page`, which are for it alone and may change with it.

use std::sync::Arc;

use crate::routes::PageRequest;
use axum::Router;
use axum::http::{Uri, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use quadrille_sudoku::Limits;

use super::guard::Upload;
use super::refusal::Reply;
use super::shared::{App, Shared};
use super::work::Lane;

macro_rules! files {
    ($($kind:literal: $($name:literal)*;)*) => {
        [$($((concat!("/", $name), $kind, include_str!(concat!("../../page/", $name))),)*)*]
    };
}

pub(super) fn routes() -> Router<Arc<Shared>> {
    let index = ("/", "text/html; charset=utf-8", include_str!("../../page/index.html"));
    let files = files! {
        "image/svg+xml": "icon.svg";
        "text/css; charset=utf-8": "base.css" "board.css" "play/play.css" "learn/learn.css"
            "learn/pictures.css";
        "text/javascript; charset=utf-8":
            "arrows.js" "ask.js" "board.js" "dom.js" "main.js" "marks.js" "open.js" "packing.js" "storage.js"
            "taps.js" "transport.js" "learn/examples.js" "learn/explore.js" "learn/lesson.js" "learn/lists.js"
            "learn/matrix.js" "learn/model.js" "learn/overview.js" "learn/parts.js"
            "learn/pictures.js" "learn/place.js" "learn/player.js" "learn/replay.js"
            "learn/steps/cover.js" "learn/steps/links.js" "learn/steps/reduction.js"
            "learn/steps/search.js"
            "learn/items.js" "learn/judge.js" "learn/puzzles.js" "learn/ring.js" "learn/tiles.js"
            "learn/steps/modelling.js"
            "learn/steps/verdict.js" "play/dialogs.js" "play/games.js"
            "play/hint.js" "play/notice.js" "play/play.js" "play/screen.js" "play/typing.js"
            "play/view.js";
    };
    let router = Router::new().route("/page/{route}", post(answer));
    files.into_iter().chain([index]).fold(router, |router, (path, kind, text)| {
        router.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}

async fn answer(app: App, uri: Uri, body: Upload) -> Reply {
    let read =
        move |_: &Limits| Ok(PageRequest::read(uri.path().trim_start_matches("/page/"), &body.0)?);
    let job = app.workers.run(Lane::Quick, read).await?;
    let json = app.workers.run(job.effort(), |limits| Ok(job.run(limits)?)).await?;
    Ok(([(header::CONTENT_TYPE, "application/json")], json).into_response())
}
