stories = ['limited', 'openssl', 'tiers']
