"""JSON-RPC 2.0 on stdin and stdout, for hosts in any language. See docs/protocol.md."""
