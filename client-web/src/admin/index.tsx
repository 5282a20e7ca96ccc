import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t as common, translateReason } from "../i18n";
import { adminToken, signIn } from "../net/admin-token";
import { ApiError } from "../net/api";
import { Page } from "../ui/page";
import { TokenField } from "../ui/token-field";
import { Levels } from "./levels";
import { Rooms } from "./rooms";
import { Upload } from "./upload";
import { t } from "./words";
import "./style.css";

export default function Admin(): JSX.Element {
  return <Page title={common("page.admin")}>{adminToken.value ? <Dashboard /> : <SignIn />}</Page>;
}

function SignIn(): JSX.Element {
  const [typed, setTyped] = useState("");
  const [error, setError] = useState<ApiError>();
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    try {
      await signIn(typed);
    } catch (thrown) {
      setError(ApiError.from(thrown));
    }
  }
  return (
    <form class="card stack narrow" onSubmit={submit}>
      <h1>{common("page.admin")}</h1>
      <TokenField value={typed} onValue={setTyped} />
      {error && (
        <p class="error" role="alert">
          {translateReason(error.reason)}
        </p>
      )}
      <button type="submit" class="primary">
        {t("sign-in")}
      </button>
    </form>
  );
}

function Dashboard(): JSX.Element {
  const [uploads, setUploads] = useState(0);
  return (
    <div class="admin">
      <div class="spread">
        <h1>{common("page.admin")}</h1>
        <button type="button" onClick={() => (adminToken.value = "")}>
          {t("sign-out")}
        </button>
      </div>
      <Upload onChange={() => setUploads((count) => count + 1)} />
      <Levels uploads={uploads} />
      <Rooms />
    </div>
  );
}
