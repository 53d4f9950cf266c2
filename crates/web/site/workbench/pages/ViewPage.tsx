// Whatever the tools say is at an address.

import type { Project } from "../model/project";
import { useAnswer } from "../parts/hooks";
import { Layout } from "../parts/Layout";

export function ViewPage({ project, address }: { project: Project; address: string }) {
  const { value, error } = useAnswer(
    () => project.ask({ is: "view", address }),
    [address, project.version],
  );
  return <Layout project={project} view={value} error={error} />;
}
