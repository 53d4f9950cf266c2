import { classes } from "../../components/hooks";
import { SharedIcon } from "../../components/Icon";
import { href } from "../model/route";

interface Props {
  icon: string;
  label: string;
  primary?: boolean;
  /** Whether its icon stands in for its label. */
  brief?: boolean;
}

export function Button({ icon, label, primary, onPress }: Props & { onPress?: () => void }) {
  return (
    <button
      type={onPress ? "button" : "submit"}
      class={classes("button", primary && "primary")}
      onClick={onPress}
    >
      <SharedIcon name={icon} />
      {label}
    </button>
  );
}

export function LinkButton({ icon, label, primary, brief, address }: Props & { address: string }) {
  const name = brief ? label : undefined;
  return (
    <a
      class={classes("button", primary && "primary")}
      href={href(address)}
      aria-label={name}
      title={name}
    >
      <SharedIcon name={icon} />
      {!brief && label}
    </a>
  );
}
