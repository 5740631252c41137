"""Tests an address, and says what connecting would do. Nothing is changed, there or here."""

from annotator.core.serving import Trial
from annotator.project.context import Context
from annotator.project.remote import sessions
from annotator.store.connections import Connection
from annotator.store.exchange.server import connecting, setting_up
from annotator.store.exchange.server.addresses import Address
from annotator.store.exchange.server.problems import with_no_work_at_stake


@with_no_work_at_stake()
def try_out(context: Context, given: Address) -> Trial:
    address = sessions.with_password(given)
    with connecting.connected(address) as server, connecting.transaction(server):
        found = setting_up.look(server)
        if found.is_set_up:
            sessions.enter(server, address, context, may_write=False)
            content = "It holds this project already."
        else:
            sessions.chair_who_sets_up(context)
            setting_up.require_fit(found, address)
            content = "It holds no project yet. This login may set it up and invite people."
        way = "The connection is encrypted" if setting_up.is_encrypted(server) else "The connection is not encrypted"
        why = "it stays on this computer" if address.is_local else "the server’s certificate is verified"
        findings = [f"PostgreSQL {found.version} answers.", f"{way}, and {why}.", content]
        return Trial(str(address), findings, warnings_about(server, address), sets_up=not found.is_set_up)


def warnings_about(server: Connection, address: Address) -> list[str]:
    """What would keep invitations from working, or from proving who somebody is."""
    is_socket = not address.host or address.host.startswith("/")
    said = {
        "This address is the computer’s own, so invitations work only here. For others, connect by the server’s name "
        "on the network.": address.is_local,
        "The server asked for no password. If it trusts everybody so, anybody can pose as anybody; have pg_hba.conf "
        "ask for scram-sha-256.": not (is_socket or address.option("sslcert") or setting_up.asked_for_password(server)),
    }
    return [text for text, applies in said.items() if applies]
