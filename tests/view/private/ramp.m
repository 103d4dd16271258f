function x = ramp()
    % RAMP  A 4x5 matrix of rising grey levels, from 0 to 255.
    x = reshape([0:10:180, 255], 4, 5);
end
