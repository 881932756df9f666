stories = ['limited', 'openssl', 'research', 'tiers']
