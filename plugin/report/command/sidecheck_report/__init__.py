# SPDX-License-Identifier: GPL-3.0-or-later
"""`sidecheck report`: files -> checks -> summary -> text or a page."""
