-- profile: love
return {kind = enemy, drops = {coin, gem}}
