//! What the OpenAPI document says beyond each route's own annotation.

use super::error::{ErrorBody, PROBLEM_JSON};
use utoipa::{
    OpenApi,
    openapi::{
        self, Content, Ref, ResponseBuilder,
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

#[derive(OpenApi)]
#[openapi(
    info(title = "Plansza", description = "Levels, sessions, saves and replays. Play itself goes over the WebSocket at /ws/{room}."),
    servers((url = "..", description = "This server, under whatever path it is served")),
    components(schemas(ErrorBody))
)]
struct Heading;

pub(super) fn complete(routes: openapi::OpenApi) -> openapi::OpenApi {
    let mut document = Heading::openapi().merge_from(routes);
    for name in ["admin", "profile"] {
        let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
        document.components.get_or_insert_default().add_security_scheme(name, bearer);
    }
    let error = ResponseBuilder::new()
        .description("An error, told by its `code`")
        .content(PROBLEM_JSON, Content::new(Some(Ref::from_schema_name("ErrorBody"))))
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in
            [&mut path.get, &mut path.put, &mut path.post, &mut path.patch, &mut path.delete]
                .into_iter()
                .flatten()
        {
            operation.responses.responses.insert("default".into(), error.clone().into());
        }
    }
    document
}
