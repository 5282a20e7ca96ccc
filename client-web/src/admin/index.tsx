import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ScreenProps } from "../browser/router";
import { shelfMode } from "../browser/site";
import { t as common, translateReason } from "../i18n";
import { adminToken, signIn } from "../net/admin-token";
import { ApiError } from "../net/api";
import { Page } from "../ui/page";
import { TokenField } from "../ui/token-field";
import { DeleteByLink } from "./by-link";
import { Levels } from "./levels";
import { Log } from "./log";
import { Person } from "./person";
import { ReportList, Review } from "./review";
import { Rooms } from "./rooms";
import { Upload } from "./upload";
import { t } from "./words";
import "./style.css";

export default function Admin({ parts: [page] }: ScreenProps): JSX.Element {
  const wanted = page === "person" ? <Person /> : <Dashboard />;
  return <Page title={common("page.admin")}>{adminToken.value ? wanted : <SignIn />}</Page>;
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
  const [acts, setActs] = useState(0);
  const onAct = (): void => setActs((count) => count + 1);
  return (
    <div class="admin">
      <div class="spread">
        <h1>{common("page.admin")}</h1>
        <button type="button" onClick={() => (adminToken.value = "")}>
          {t("sign-out")}
        </button>
      </div>
      {shelfMode !== "off" && (
        <>
          <Review acts={acts} onAct={onAct} />
          <ReportList acts={acts} onAct={onAct} />
        </>
      )}
      <Upload onChange={() => setUploads((count) => count + 1)} />
      <Levels uploads={uploads} />
      <Rooms onAct={onAct} />
      <DeleteByLink onAct={onAct} />
      <Log acts={acts} />
    </div>
  );
}
