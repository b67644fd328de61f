// Draws the page from the data that lies beside this script.
import { render } from "preact";
import type { Page, Section } from "../model";
import { Blocks } from "./blocks";
import { Sidebar } from "./sidebar";

const dataIn = (id: string) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const Part = ({ section, Heading }: { section: Section; Heading: "h2" | "h3" }) => (
  <section id={section.id}>
    <Heading>{section.title}</Heading>
    <Blocks blocks={section.blocks} />
    {section.sections.map((inner) => (
      <Part section={inner} Heading="h3" />
    ))}
  </section>
);

const Whole = ({ page, licences }: { page: Page; licences: string }) => (
  <>
    <Sidebar page={page} />
    <main>
      <header>
        <h1>{page.title}</h1>
        <p class="facts">{page.facts.join(" · ")}</p>
        {page.about && <p class="paragraph">{page.about}</p>}
      </header>
      <Blocks blocks={page.blocks} />
      {page.sections.map((section) => (
        <Part section={section} Heading="h2" />
      ))}
      <details class="licences">
        <summary>Licences of the libraries in this page</summary>
        <pre>{licences}</pre>
      </details>
    </main>
  </>
);

render(<Whole page={dataIn("page")} licences={dataIn("licences")} />, document.getElementById("root") as HTMLElement);

// Charts take their width, then their height, and only then does a link's target stand where it will stay.
const nextFrame = () => new Promise(requestAnimationFrame);
void (async () => {
  for (let frame = 0; frame < 4; ++frame) await nextFrame();
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
  document.body.dataset.ready = "true";
})();
