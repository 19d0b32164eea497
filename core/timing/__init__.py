"""Time as pure functions of `now`, in Unix seconds. Zones are IANA names, and "" is UTC."""
