//! Every behaviour of the service, with how well it is known. Ids are public: never reuse one.

use serde::Serialize;

/// How a clause is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    /// The vendor's documentation says so.
    Documented,
    /// A third party has seen it.
    Observed,
    /// This project chose it.
    Assumed,
}

/// One behaviour of the service.
#[derive(Debug, PartialEq, Eq, Serialize, utoipa::ToSchema)]
pub struct Clause {
    /// Stable, in the form `topic.name`.
    pub id: &'static str,
    pub standing: Standing,
    /// One sentence of Markdown.
    pub text: &'static str,
}

impl Clause {
    pub fn find(id: &str) -> Option<&'static Self> {
        CLAUSES.iter().find(|clause| clause.id == id)
    }

    /// Whether `name` is this clause's id or its topic.
    pub fn is_under(&self, name: &str) -> bool {
        self.id.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }

    pub fn is_documented(&self) -> bool {
        self.standing == Standing::Documented
    }
}

macro_rules! clauses {
    ($($name:ident $id:literal $standing:ident $text:literal)*) => {
        $(
            #[doc = $text]
            pub const $name: &Clause = &Clause { id: $id, standing: Standing::$standing, text: $text };
        )*

        /// The whole contract, topic by topic.
        pub const CLAUSES: &[Clause] = &[$(Clause { ..*$name }),*];
    };
}

clauses! {
    CARD_PUBLIC "card.public" Documented
        "`GET /.well-known/agent.json` returns the agent card and needs no token."
    CARD_CACHED "card.cached" Documented
        "The card comes with `Cache-Control: public, max-age=3600`."
    CARD_CONTENTS "card.contents" Documented
        "The card gives the skills, the way to authenticate and the endpoint's URL."
    CARD_CAPABILITIES "card.capabilities" Documented
        "The card says no to `streaming` and `pushNotifications`, and yes to `stateTransitionHistory`."
    CARD_PROTOCOL_VERSION "card.protocol-version" Observed
        "The card's `protocolVersion` is `0.2.6`, going by one report of an abridged card."
    CARD_FIELDS "card.fields" Assumed
        r#"The card is a whole A2A 0.2.6 card, with `security`, an OAuth authorization code scheme, `preferredTransport: "JSONRPC"`, and tags and examples on each skill."#
    CARD_EXAMPLES "card.examples" Assumed
        "Every example on the card works, and the mock's card says in its name that it is a mock."
    CARD_URLS "card.urls" Assumed
        "URLs in replies are absolute and name the host that the client called."
    CARD_ONLY_PATH "card.only-path" Assumed
        "`/.well-known/agent-card.json`, where newer SDKs look, is a 404."

    TRANSPORT_JSON_RPC "transport.json-rpc" Documented
        "`POST /api/v1/a2a` speaks JSON-RPC 2.0."
    TRANSPORT_HEADERS "transport.headers" Documented
        "Each request has `Authorization: Bearer TOKEN` and `Content-Type: application/json`."
    TRANSPORT_CHECK_ORDER "transport.check-order" Assumed
        "A request is refused for its first fault in this order: body size, token, plan, content type, JSON syntax, envelope, method, params, skill, rate limit."
    TRANSPORT_ID_ECHO "transport.id-echo" Assumed
        r#"Any string or number, `0` and `""` included, is an `id` and comes back as written, on errors too; a reply has `id: null` only when none could be read."#
    TRANSPORT_ENVELOPE "transport.envelope" Assumed
        r#"`id: null`, a `jsonrpc` other than `"2.0"`, and a body that is a batch or no object all get -32600."#
    TRANSPORT_CONTENT_TYPE "transport.content-type" Assumed
        "A missing or non-JSON content type gets -32600."
    TRANSPORT_TOLERANT "transport.tolerant" Assumed
        "Any letter case in `Bearer` and the media type, a `charset`, a UTF-8 byte-order mark, a chunked body, unknown fields and `null` for an optional field are all accepted."
    TRANSPORT_DUPLICATE_KEYS "transport.duplicate-keys" Assumed
        "A request that gives a field twice is refused, if the server reads that field."
    TRANSPORT_ONE_OUTCOME "transport.one-outcome" Assumed
        "A reply has the key `result` or the key `error`, never both."
    TRANSPORT_NO_NULLS "transport.no-nulls" Assumed
        "A field with no value is left out of a reply instead of being `null`, except in citations."
    TRANSPORT_NO_REDIRECTS "transport.no-redirects" Assumed
        "The endpoint never redirects."
    TRANSPORT_POST_ONLY "transport.post-only" Assumed
        "Verbs other than `POST` and `OPTIONS` get HTTP 405."
    TRANSPORT_BODY_LIMIT "transport.body-limit" Assumed
        "A body over 1 MiB gets HTTP 413 and -32600."

    CORS_PREFLIGHT "cors.preflight" Documented
        "`OPTIONS` on the endpoint allows the origin `*`, the methods `POST, OPTIONS` and the headers `Content-Type, Authorization`."
    CORS_PREFLIGHT_STATUS "cors.preflight-status" Assumed
        "A preflight needs no token and gets HTTP 204."
    CORS_EVERY_REPLY "cors.every-reply" Assumed
        "Every reply of the endpoint has the three CORS headers, errors included."
    CORS_DISCOVERY "cors.discovery" Assumed
        "Any origin may read the well-known documents and the OAuth registration and token endpoints."

    SEND_MESSAGE "send.message" Documented
        r#"`message/send` takes a `message` with `role: "user"`, `kind: "message"`, a `messageId` and at least one text or data part."#
    SEND_UNIQUE_MESSAGE_ID "send.unique-message-id" Documented
        "The client gives each message a `messageId` of its own."
    SEND_DEFAULT_SKILL "send.default-skill" Documented
        "`message.metadata.skillId` picks the skill, and without it the skill is `catholic_qa`."
    SEND_CONTEXT "send.context" Documented
        "A task takes the message's `contextId`, or one that the server makes if the message has none."
    SEND_CONFIGURATION "send.configuration" Documented
        "`params.configuration` is reserved for later use."
    SEND_TERMINAL_TASK "send.terminal-task" Documented
        "The reply is a task that has already `completed` or `failed`; `submitted` and `working` never occur."
    SEND_PART_KIND "send.part-kind" Assumed
        "Each part needs a `kind`, and the content that goes with that kind."
    SEND_FIELD_VALUES "send.field-values" Assumed
        "A blank `messageId`, or a `skillId` that is not a string, gets -32602."
    SEND_IGNORED_FIELDS "send.ignored-fields" Assumed
        "`configuration`, `historyLength` and `message.taskId` are accepted and change nothing."
    SEND_REPEATED_MESSAGE_ID "send.repeated-message-id" Assumed
        "A `messageId` that was used before is served, and makes a new task."
    SEND_FIRST_USABLE_PART "send.first-usable-part" Assumed
        "A skill reads the first part that it can use and ignores the others, file parts included."
    SEND_NOTHING_TO_READ "send.nothing-to-read" Assumed
        "A valid message with nothing for its skill to read, such as blank text, makes a `failed` task."
    SEND_ANY_LENGTH "send.any-length" Assumed
        "Below the body limit, no text is too long."

    TASK_SHAPE "task.shape" Documented
        r#"A task has an `id`, a `contextId`, `kind: "task"` and a `status` whose `state` is `completed`, `failed` or `canceled`."#
    TASK_HISTORY "task.history" Documented
        "A task's `history` lists the user's and the agent's messages in order."
    TASK_ARTIFACTS "task.artifacts" Documented
        "A completed task has at least one artifact, each with its own `artifactId`, a `name` and at least one text, data or file part."
    TASK_FAILED "task.failed" Documented
        "When a skill throws, its task is `failed` and `status.message` says why."
    TASK_HISTORY_PAIR "task.history-pair" Assumed
        "`history` is always there, though the vendor's sample omits it, and holds two whole messages: the user's, with parts and metadata intact, then the agent's, with one short text part."
    TASK_FAILED_SHAPE "task.failed-shape" Assumed
        "A failed task has no `artifacts`, and its `status.message` is a whole agent message."
    TASK_ID_STYLE "task.id-style" Assumed
        "Ids start with `task_`, `ctx_` and `art_` and timestamps have milliseconds, as in the vendor's samples; nobody is held to this."

    GET_SAME_TASK "get.same-task" Documented
        "`tasks/get` with a task's `id` returns that same task."
    GET_RETENTION "get.retention" Documented
        "A task is kept for 24 hours."
    GET_EXPIRY "get.expiry" Assumed
        "The 24 hours run from the task's creation, and reading it does not extend them."
    GET_OWN_TASKS "get.own-tasks" Assumed
        "Another user's task gets -32001."

    CANCEL_TERMINAL "cancel.terminal" Documented
        "`tasks/cancel` on a finished task gets -32602, with `Invalid state transition` in the message."
    CANCEL_ACTIVE "cancel.active" Documented
        "`tasks/cancel` on an unfinished task returns it with the state `canceled`."
    CANCEL_UNKNOWN "cancel.unknown" Assumed
        "`tasks/cancel` with an unknown id gets -32001."

    ERRORS_CODES "errors.codes" Documented
        "An error has one of the ten codes of the vendor's table, and HTTP 200 unless its clause names another status."
    ERRORS_PARSE "errors.parse" Documented
        "A body that is not JSON gets -32700."
    ERRORS_INVALID_REQUEST "errors.invalid-request" Documented
        "A request that lacks `jsonrpc`, `method` or `id` gets -32600."
    ERRORS_METHOD_NOT_FOUND "errors.method-not-found" Documented
        "Any method but `message/send`, `tasks/get` and `tasks/cancel` gets -32601."
    ERRORS_INVALID_PARAMS "errors.invalid-params" Documented
        "Missing or invalid params get -32602."
    ERRORS_INTERNAL "errors.internal" Documented
        "An unexpected failure in the server gets -32603."
    ERRORS_TASK_NOT_FOUND "errors.task-not-found" Documented
        "An unknown or expired task id gets -32001."
    ERRORS_SKILL_NOT_FOUND "errors.skill-not-found" Documented
        "An unknown `skillId` gets -32002."
    ERRORS_RATE_LIMITED "errors.rate-limited" Documented
        "A request over the rate limit gets HTTP 429 and -32003, with the seconds to wait in `error.data.retryAfter`."
    ERRORS_UNAUTHORIZED "errors.unauthorized" Documented
        "A missing or invalid token gets HTTP 401 and -32004."
    ERRORS_PLAN_REQUIRED "errors.plan-required" Documented
        "An account on none of the Pro, Organization and Enterprise plans gets HTTP 403 and -32005."
    ERRORS_WORDING "errors.wording" Assumed
        "`error.message` starts with the error's name, or with `Invalid state transition` for a refused cancel, and goes on to the cause."
    ERRORS_CHALLENGE "errors.challenge" Assumed
        "A 401 has `WWW-Authenticate: Bearer`."

    LIMITS_DEFAULT_POOL "limits.default-pool" Documented
        "Pro and Organization accounts get 15 requests a minute across the four skills other than `catholic_qa`; Enterprise limits are by agreement."
    LIMITS_QA_POOL "limits.qa-pool" Documented
        "Every paid plan gets 2 `catholic_qa` requests a minute."
    LIMITS_SEPARATE_POOLS "limits.separate-pools" Documented
        "`catholic_qa` has a pool to itself."
    LIMITS_PER_USER "limits.per-user" Documented
        "Limits belong to the user, whatever the token, and are shared with the vendor's MCP server, which the mock does not reproduce."
    LIMITS_ONLY_SEND "limits.only-send" Documented
        "Only `message/send` counts towards a limit."
    LIMITS_NO_DAILY_CAP "limits.no-daily-cap" Documented
        "There is no limit by the day."
    LIMITS_WAIT "limits.wait" Documented
        "A caller that is rate-limited waits `retryAfter` seconds before it tries again."
    LIMITS_ENTERPRISE "limits.enterprise" Assumed
        "An Enterprise account's default pool is 60 a minute."
    LIMITS_SLIDING_WINDOW "limits.sliding-window" Assumed
        "A limit holds over any 60 seconds, not only over each minute of the clock."
    LIMITS_EXACT_RETRY_AFTER "limits.exact-retry-after" Assumed
        "`retryAfter` is a whole number, at least 1, and waiting exactly that long is enough."
    LIMITS_WHAT_COUNTS "limits.what-counts" Assumed
        "Failed tasks and misses count towards a limit, and refused requests do not."
    LIMITS_NO_HEADER "limits.no-header" Assumed
        "A 429 has no `Retry-After` header."
    LIMITS_FREE_PLAN "limits.free-plan" Assumed
        "A Free account is refused on all three methods."

    OAUTH_METADATA "oauth.metadata" Documented
        "`GET /.well-known/oauth-authorization-server` gives the authorization, token and dynamic registration endpoints."
    OAUTH_PKCE "oauth.pkce" Documented
        "A client gets its token by the authorization code flow with PKCE."
    OAUTH_NO_API_KEYS "oauth.no-api-keys" Documented
        "The vendor's long-lived API keys are not valid on this endpoint."
    OAUTH_REGISTRATION_PATH "oauth.registration-path" Observed
        "Clients register at `/auth/oauth/register` (seen on MCP)."
    OAUTH_S256 "oauth.s256" Observed
        "The PKCE method is `S256` (seen on MCP)."
    OAUTH_SCOPE "oauth.scope" Observed
        "The scope is `openid email mcp:access` (seen on MCP)."
    OAUTH_PUBLIC_CLIENTS "oauth.public-clients" Observed
        "Public clients with loopback redirect URIs are accepted, and so is a `resource` parameter (seen on MCP)."
    OAUTH_TOKEN_LIFETIME "oauth.token-lifetime" Observed
        "An access token lasts 24 hours and can be refreshed (seen on MCP)."
    OAUTH_PATHS "oauth.paths" Assumed
        "The other endpoints are `/auth/oauth/authorize` and `/auth/oauth/token`."
    OAUTH_STANDARDS "oauth.standards" Assumed
        "RFC 6749, 7591, 7636, 8252 and 8414 settle whatever no other clause does."
    OAUTH_PKCE_REQUIRED "oauth.pkce-required" Assumed
        "An authorization request with no PKCE challenge, or with the method `plain`, is refused."
    OAUTH_SINGLE_USE_CODE "oauth.single-use-code" Assumed
        "A code works once, within 10 minutes, for the client and redirect URI that it was issued to."
    OAUTH_CODE_REUSE "oauth.code-reuse" Assumed
        "Using a code a second time revokes the tokens that it gave."
    OAUTH_REFRESH_ROTATION "oauth.refresh-rotation" Assumed
        "A refresh token lasts 30 days, and each use replaces it with a new one."
    OAUTH_REDIRECT_URIS "oauth.redirect-uris" Assumed
        "A redirect URI is https, loopback http on any port, or a private scheme."
    OAUTH_UNREGISTERED_REDIRECT "oauth.unregistered-redirect" Assumed
        "A redirect URI that was not registered gets an error page, never a redirect."
    OAUTH_CLIENT_SECRETS "oauth.client-secrets" Assumed
        "A client that names no authentication method is public, and one that asks for `client_secret_basic` or `client_secret_post` gets a secret."
    OAUTH_UNKNOWN_SCOPES "oauth.unknown-scopes" Assumed
        "Unknown scopes are left out of the grant."
    OAUTH_OPAQUE_TOKENS "oauth.opaque-tokens" Assumed
        "Tokens are opaque."

    SKILLS_QA "skills.qa" Documented
        "`catholic_qa` turns a text part into `catholic_qa_response`: the answer as text, a data part with `citations` if sources were used, and another with `related_questions` if there are any."
    SKILLS_SEARCH "skills.search" Documented
        "`document_search` turns a text part into `search_results`: one data part whose `results` each have `id`, `url` and `title`."
    SKILLS_FETCH "skills.fetch" Documented
        "`document_fetch` turns a data part with a search hit's `id` into `document`: the full text, and a data part with `id`, `title`, `author` and `ref`."
    SKILLS_FETCH_BY_TEXT "skills.fetch-by-text" Documented
        "`document_fetch` takes a text part as the id."
    SKILLS_FETCH_MISS "skills.fetch-miss" Documented
        "An unknown document completes with the single text part `Document not found.`"
    SKILLS_READINGS "skills.readings" Documented
        "`liturgical_readings` turns a date in words, such as `today`, `next Sunday` or `Easter Sunday 2026`, into `mass_readings`: one text part."
    SKILLS_READINGS_MISS "skills.readings-miss" Documented
        "A date with no readings completes with the text `No mass readings found.`"
    SKILLS_SAINTS "skills.saints" Documented
        "`saints_of_the_day` turns a data part with a `date` into `martyrology`: one text part."
    SKILLS_SAINTS_BY_TEXT "skills.saints-by-text" Documented
        "`saints_of_the_day` takes a text part as a date query."
    SKILLS_SAINTS_MISS "skills.saints-miss" Documented
        "A date with no entry completes with the text `No martyrology data found.`"
    SKILLS_NEWER "skills.newer" Documented
        "The vendor also lists `saint_lookup`, `person_lookup`, `pope_lookup`, `diocese_lookup` and `diocese_statistics_lookup`."
    SKILLS_FOOTNOTES "skills.footnotes" Observed
        "An answer is Markdown with at most 10 citations, and `[^N]` in it points at citation N-1 (seen on MCP)."
    SKILLS_LATENCY "skills.latency" Observed
        "An answer takes 22 to 77 seconds, a search 3 to 5, and a fetch half a second (seen on MCP)."
    SKILLS_SEARCH_SIZE "skills.search-size" Observed
        "A search gives at most 10 hits (seen on MCP)."
    SKILLS_PASSAGES "skills.passages" Observed
        "A hit is a passage with a UUID, so titles repeat, and fetching it gives that passage and not the whole document (seen on MCP)."
    SKILLS_UNFETCHABLE_HIT "skills.unfetchable-hit" Observed
        r#"Now and then a hit has the id `"1"`, which cannot be fetched; the mock does this only as a fault (seen on MCP)."#
    SKILLS_CITATIONS "skills.citations" Assumed
        "As in the vendor's Chat Completions API, a citation has `cited_text`, `document_index` from 0 and `source_url`, and a string or `null` for `cited_text_heading`, `document_title`, `document_author`, `document_year` and `document_reference`."
    SKILLS_RELATED_QUESTIONS "skills.related-questions" Assumed
        "`related_questions` is an array of strings."
    SKILLS_QA_MISS "skills.qa-miss" Assumed
        "A question with no answer completes with one text part that says so."
    SKILLS_SEARCH_MISS "skills.search-miss" Assumed
        "A search with no hits completes with `results: []`."
    SKILLS_IDS "skills.ids" Assumed
        r#"Document ids are opaque strings; the vendor's example `"12345"` is Lumen Gentium, and the number `12345` or `12345.0` means the same."#
    SKILLS_URLS "skills.urls" Assumed
        "A document's URL ends in `/docs/DOCUMENT/ref/REF`, which the mock puts on the reserved host `magisterium.example`."
    SKILLS_CALENDAR "skills.calendar" Assumed
        r#"Dates follow the General Roman Calendar, with Epiphany on 6 January and Ascension and Corpus Christi on Thursday, and "today" is in UTC."#
    SKILLS_DATE_LINE "skills.date-line" Assumed
        "Both date skills give the date that they understood, in ISO form, in their first line."
    SKILLS_NEWER_REFUSED "skills.newer-refused" Assumed
        "The five newer skills, whose replies nobody has recorded, get -32002 until a fixture defines them."
}
